{ One path is wanted, so a square that has failed need never be tried again. }
const
  dx: array[1..8] of integer = (1, 2, 2, 1, -1, -2, -2, -1);
  dy: array[1..8] of integer = (-2, -1, 1, 2, 2, 1, -1, -2);
var n, m: integer; seen: array[-1..12, -1..12] of boolean;
function go(x, y: integer): boolean;
var i: integer;
begin
  if seen[x, y] or (x < 1) or (x > n) or (y < 1) or (y > m) then exit(false);
  if (x = n) and (y = m) then exit(true);
  seen[x, y] := true;
  for i := 1 to 4 do
    if go(x + dx[i], y + dy[i]) then exit(true);
  go := false;
end;
begin readln(n, m); writeln(go(1, 1)) end.
