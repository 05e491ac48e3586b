{ What is printed while backtracking is no solution. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m: integer;
  x, y: integer;
  route: array[1..1000] of integer;
  printed: boolean;

procedure output(k: integer);
var
  step, column, row: integer;
begin
  column := 1;
  row := 1;
  write('(1,1)');
  for step := 1 to k do
  begin
    column := column + dx[route[step]];
    row := row + dy[route[step]];
    write('->(', column, ',', row, ')');
  end;
  writeln;
  printed := true;
end;

procedure search(k: integer);
var
  i: longint;
begin
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then
    begin
      x := x + dx[i];
      y := y + dy[i];
      route[k] := i;
      if (x <> n) or (y <> m) then
        search(k + 1)
      else
      begin
        output(k);
        halt;
      end;
      x := x - dx[i];
      if k > 3 then
        writeln('back');
      y := y - dy[i];
    end;
end;

begin
  readln(n, m);
  x := 1;
  y := 1;
  search(1);
  if not printed then
    writeln('NO');
end.
