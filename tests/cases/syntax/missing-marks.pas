var a: array[1..3] of integer; n: integer;
begin
  readln n;
  a[1 := 2n;
  writeln((n + 1) * 2;
  if n > then n := 0;
  for n := 1..3 do writeln(n);
end.
