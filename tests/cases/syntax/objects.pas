type horse = object x: integer; end;
begin
end.
