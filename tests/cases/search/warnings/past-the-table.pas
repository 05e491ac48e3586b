const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var
  n, m, t, i: integer;
  px, py, d: array[0..100] of integer;

begin
  readln(n, m);
  t := 1;
  px[1] := 1;
  py[1] := 1;
  d[1] := 0;
  repeat
    while d[t] <= 4 do
    begin
      d[t] := d[t] + 1;
      px[t + 1] := px[t] + dx[d[t]];
      py[t + 1] := py[t] + dy[d[t]];
      if (px[t + 1] <= n) and (py[t + 1] in [1..m]) then
      begin
        t := t + 1;
        d[t] := 0;
        if (px[t] = n) and (py[t] = m) then
        begin
          for i := 1 to t - 1 do
            write('(', px[i], ',', py[i], ')->');
          writeln('(', n, ',', m, ')');
          t := t - 1;
        end;
      end;
    end;
    t := t - 1;
  until t = 0;
end.
