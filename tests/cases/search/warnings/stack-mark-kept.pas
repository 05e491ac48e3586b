const
  dx: array[1..8] of integer = (1, 2, 2, 1, -1, -2, -2, -1);
  dy: array[1..8] of integer = (2, 1, -1, -2, -2, -1, 1, 2);
var
  n, m, x, y, k, u, v, i, j: integer;
  b: array[-1..12, -1..12] of integer;
  d: array[0..101] of integer;

begin
  readln(n, m);
  x := 1;
  y := 1;
  for i := -1 to 12 do
    for j := -1 to 12 do
      b[i, j] := -1;
  for i := 1 to n do
    for j := 1 to m do
      b[i, j] := 0;
  k := 1;
  b[x, y] := 1;
  d[1] := 0;
  while (k > 0) and (k < n * m) do
  begin
    inc(d[k]);
    if d[k] <= 8 then
    begin
      u := x + dx[d[k]];
      v := y + dy[d[k]];
      if b[u, v] = 0 then
      begin
        x := u;
        y := v;
        inc(k);
        b[x, y] := k; // warns missing-undo
        d[k] := 0;
      end;
    end
    else
    begin

      dec(k);
      if k > 0 then
      begin
        x := x - dx[d[k]];
        y := y - dy[d[k]];
      end;
    end;
  end;
  if k = 0 then
    writeln('NO')
  else
    for i := 1 to n do
    begin
      for j := 1 to m do
        write(b[i, j]:4);
      writeln
    end;
end.
