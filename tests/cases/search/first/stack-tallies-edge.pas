{ A tally of the last column is no solution. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m: integer;
  x, y: integer;
  route: array[1..1000] of integer;
  top: integer;
  tx: longint;
  ty: longint;
  edge: longint;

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
end;

begin
  readln(n, m);
  x := 1;
  y := 1;
  top := 1;
  route[top] := 0;
  while (top > 0) and ((x <> n) or (y <> m)) do
  begin
    route[top] := route[top] + 1;
    if route[top] <= 4 then
    begin
      tx := x + dx[route[top]];
      ty := y + dy[route[top]];
      if (tx <= n) and (ty >= 1) and (ty <= m) then
      begin
        x := tx;
        if x = n then
          inc(edge);
        y := ty;
        top := top + 1;
        route[top] := 0;
      end;
    end
    else
    begin
      top := top - 1;
      if top > 0 then
      begin
        x := x - dx[route[top]];
        y := y - dy[route[top]];
      end;
    end;
  end;
  if top > 0 then
    output(top - 1)
  else
    writeln('NO');
end.
