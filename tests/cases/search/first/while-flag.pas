{ A while loop that a flag ends. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m: integer; found: boolean;
procedure go(x, y: integer);
var i: integer;
begin
  if (x = n) and (y = m) then found := true;
  i := 0;
  while (i < 4) and not found do
  begin
    i := i + 1;
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then go(x + dx[i], y + dy[i]);
  end;
end;
begin readln(n, m); go(1, 1); writeln(found) end.
