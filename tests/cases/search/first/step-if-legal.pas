{ A function makes the step if it is legal. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, x, y: integer;
  route: array[1..99] of integer;

function jump(i: integer): boolean;
begin
  jump := false;
  if (x + dx[i] <= n) and (y + dy[i] > 0) and (y + dy[i] <= m) then
  begin
    x := x + dx[i];
    y := y + dy[i];
    jump := true
  end
end;

procedure go(k: integer);
var
  i: integer;
begin
  for i := 1 to 4 do
    if jump(i) then
    begin
      route[k] := i;
      if (x = n) and (y = m) then
      begin
        writeln(k);
        halt
      end;
      go(k + 1);
      x := x - dx[i];
      y := y - dy[i]
    end
end;

begin
  read(n, m);
  x := 1;
  y := 1;
  go(1);
  writeln('NO')
end.
