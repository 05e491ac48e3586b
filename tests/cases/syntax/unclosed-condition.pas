{$ifdef ONLINE_JUDGE}
begin
end.
