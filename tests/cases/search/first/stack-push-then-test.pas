{ Every try is pushed, then tested, inside a procedure. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
type node = record x, y, d: integer end;
var n, m: integer;
procedure solve;
var s: array[1..50] of node; t: integer;
begin
  t := 1; s[1].x := 1; s[1].y := 1; s[1].d := 0;
  while t > 0 do
    if s[t].d = 4 then dec(t)
    else
    begin
      inc(s[t].d);
      s[t + 1].x := s[t].x + dx[s[t].d]; s[t + 1].y := s[t].y + dy[s[t].d]; s[t + 1].d := 0;
      inc(t);
      if (s[t].x > n) or (s[t].y < 1) or (s[t].y > m) then dec(t)
      else if (s[t].x = n) and (s[t].y = m) then begin writeln(t); exit end;
    end;
  writeln('NO');
end;
begin readln(n, m); solve end.
