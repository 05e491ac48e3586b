var a, b: integer;
begin
  a := 1 // the line that lacks it
  b := 2;
  writeln(a + b)
end.
