{ The callee takes the step, tests it and undoes it; the table is filled by assignments. }
var n, m, x, y: integer; dx, dy: array[0..4] of integer;
procedure go(d: integer);
var i: integer;
begin
  inc(x, dx[d]); inc(y, dy[d]);
  if (x <= n) and (y >= 1) and (y <= m) then
    if (x = n) and (y = m) then begin writeln('yes'); halt end
    else for i := 1 to 4 do go(i);
  dec(x, dx[d]); dec(y, dy[d]);
end;
begin
  dx[1] := 1; dx[2] := 2; dx[3] := 2; dx[4] := 1;
  dy[1] := -2; dy[2] := -1; dy[3] := 1; dy[4] := 2;
  readln(n, m); x := 1; y := 1; go(0);
end.
