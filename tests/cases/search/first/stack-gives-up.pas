{ The stack prints and halts when it is empty, which is no solution. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, x, y, t, k: integer;
  s: array[0..99] of integer;
  found: boolean;

begin
  read(n, m);
  x := 1;
  y := 1;
  t := 0;
  k := 0;
  repeat
    found := false;
    while (k < 4) and not found do
    begin
      inc(k);
      found := (x + dx[k] <= n) and (y + dy[k] > 0) and (y + dy[k] <= m)
    end;
    if found then
    begin
      inc(t);
      s[t] := k;
      x := x + dx[k];
      y := y + dy[k];
      k := 0
    end
    else
    begin
      if t = 0 then
      begin
        writeln('NO');
        halt
      end;
      k := s[t];
      dec(t);
      x := x - dx[k];
      y := y - dy[k]
    end
  until (x = n) and (y = m);
  writeln(t)
end.
