{ The path grows by an entry before the step is stored in it. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, dep: integer;
  px, py: array[0..50] of integer;

procedure go;
var
  i, j: integer;
begin
  if (px[dep] = n) and (py[dep] = m) then
  begin
    for j := 0 to dep do
      writeln('step ', j, ': ', px[j], ' ', py[j]);
    halt
  end;
  for i := 1 to 4 do
  begin
    inc(dep);
    px[dep] := px[dep - 1] + dx[i];
    py[dep] := py[dep - 1] + dy[i];
    if (px[dep] <= n) and (py[dep] > 0) and (py[dep] <= m) then
      go;
    dec(dep);
  end;
end;

begin
  readln(n, m);
  px[0] := 1;
  py[0] := 1;
  go;
  writeln('NO')
end.
