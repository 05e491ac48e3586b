const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, k, x, y, i, j: integer;
  b: array[0..100] of integer;

begin
  readln(n, m);
  x := 1;
  y := 1;
  k := 0;
  j := 0;
  while (x <> n) or (y <> m) do
  begin
    j := j + 1;
    if j > 4 then
    begin
      if k = 0 then
      begin
        writeln('NO');
        halt;
      end;
      j := b[k];
      k := k - 1;
      x := x - dx[j];
      y := y - dy[j];
    end
    else if (x + dx[j] <= n) and (y + dy[j] >= 1) and (y + dy[j] <= m) then
    begin
      x := x + dx[j];
      y := y + dy[j];
      k := k + 1; // warns choice-not-reset
      b[k] := j;

    end;
  end;
  x := 1;
  y := 1;
  write('(1,1)');
  for i := 1 to k do
  begin
    x := x + dx[b[i]];
    y := y + dy[b[i]];
    write('->(', x, ',', y, ')');
  end;
  writeln;
end.
