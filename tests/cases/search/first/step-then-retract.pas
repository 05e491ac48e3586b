{ A function steps, tests, and takes an illegal step back. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, x, y: integer;

function jump(i: integer): boolean;
begin
  x := x + dx[i];
  y := y + dy[i];
  if (x <= n) and (y > 0) and (y <= m) then
    exit(true);
  x := x - dx[i];
  y := y - dy[i];
  jump := false
end;

function go: boolean;
var
  i: integer;
begin
  if (x = n) and (y = m) then
    exit(true);
  for i := 1 to 4 do
    if jump(i) then
    begin
      if go() then
        exit(true);
      x := x - dx[i];
      y := y - dy[i]
    end;
  go := false
end;

begin
  read(n, m);
  x := 1;
  y := 1;
  writeln(go)
end.
