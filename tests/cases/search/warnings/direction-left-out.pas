const
  dx: array[1..4] of integer = (1, 2, 2, 1); // warns direction-table
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, total: integer;
procedure go(x, y: integer);
var i: integer;
begin
  if (x = n) and (y = m) then inc(total);
  for i := 1 to 3 do
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then go(x + dx[i], y + dy[i]);
end;
begin readln(n, m); go(1, 1); writeln(total) end.
