const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, t: integer;

procedure go(x, y: integer);
var
  i: integer;
begin
  if (x = n) and (y = m) then
  begin
    inc(t);
    exit
  end;
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then
    begin
      x := x + dx[i]; // warns missing-undo
      y := y + dy[i];
      go(x, y)
    end
end;

begin
  read(n, m);
  go(1, 1);
  writeln(t)
end.
