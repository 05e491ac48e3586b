{ The stack counts its rejects and pops, which are no solutions. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, x, y, t, backs: integer;
  r: array[0..99] of integer;

begin
  read(n, m);
  x := 1;
  y := 1;
  t := 1;
  while (x <> n) or (y <> m) do
  begin
    inc(r[t]);
    if r[t] > 4 then
    begin
      dec(t);
      inc(backs);
      if t = 0 then
      begin
        writeln('NO');
        exit
      end;
      x := x - dx[r[t]];
      y := y - dy[r[t]]
    end
    else if (x + dx[r[t]] <= n) and (y + dy[r[t]] > 0) and (y + dy[r[t]] <= m) then
    begin
      x := x + dx[r[t]];
      y := y + dy[r[t]];
      inc(t);
      r[t] := 0
    end
    else
      inc(backs)
  end;
  writeln(t)
end.
