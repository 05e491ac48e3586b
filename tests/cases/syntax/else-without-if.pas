var a: integer;
begin
  if a > 0 then
    writeln(a);
    a := 0;
  else
    writeln(0);
end.
