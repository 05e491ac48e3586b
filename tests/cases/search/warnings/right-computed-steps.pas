{ The loop offers a step that is no knight's move, and skips it. }
var n, m, total: integer;
procedure go(x, y: integer);
var i: integer;
begin
  if (x = n) and (y = m) then inc(total);
  for i := -2 to 2 do
    if (i <> 0) and (x + 3 - abs(i) <= n) and (y + i in [1..m]) then go(x + 3 - abs(i), y + i);
end;
begin readln(n, m); go(1, 1); writeln(total) end.
