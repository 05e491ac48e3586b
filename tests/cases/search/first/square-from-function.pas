{ A function works out the square, and stops halfway if it is off the board. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m: integer;

function next(x, y, i: integer; var a, b: integer): boolean;
begin
  a := x + dx[i];
  if a > n then
    exit(false);
  b := y + dy[i];
  next := (b >= 1) and (b <= m)
end;

function go(x, y: integer): boolean;
var
  i, u, v: integer;
begin
  if (x = n) and (y = m) then
    exit(true);
  for i := 1 to 4 do
    if next(x, y, i, u, v) and go(u, v) then
      exit(true);
  go := false
end;

begin
  read(n, m);
  writeln(go(1, 1))
end.
