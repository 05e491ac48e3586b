var from, to: integer;
begin
end.
