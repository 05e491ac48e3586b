procedure hanoi(n: integer; a, b, c: char);
begin
  if n = 1 then writeln(a, '->', c)
  else begin hanoi(n - 1, a, c, b); writeln(a, '->', c); hanoi(n - 1, b, a, c) end;
end;
begin hanoi(3, 'A', 'B', 'C') end.
