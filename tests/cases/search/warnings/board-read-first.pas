const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, total: integer; wall: array[1..9, 1..9] of boolean;
procedure go(x, y: integer);
var i, u, v: integer;
begin
  if (x = n) and (y = m) then inc(total);
  for i := 1 to 4 do
  begin
    u := x + dx[i]; v := y + dy[i];
    if not wall[u, v] then // warns index-before-guard
      if (u <= n) and (v >= 1) and (v <= m) then go(u, v);
  end;
end;
begin readln(n, m); go(1, 1); writeln(total) end.
