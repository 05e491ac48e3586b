program knight:
begin
end.
