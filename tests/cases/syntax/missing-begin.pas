var n: integer;
  n := 1;
  writeln(n);
end.
