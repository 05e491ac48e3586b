{ An explicit stack whose moves and retreats are routines, and which goes on after a solution. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, x, y, top, total: longint; route: array[0..50] of integer;
function can(d: integer): boolean;
begin can := (x + dx[d] <= n) and (y + dy[d] >= 1) and (y + dy[d] <= m) end;
procedure advance;
begin x := x + dx[route[top]]; y := y + dy[route[top]]; inc(top); route[top] := 0 end;
procedure retreat;
begin
  dec(top);
  if top > 0 then begin x := x - dx[route[top]]; y := y - dy[route[top]] end;
end;
begin
  readln(n, m); x := 1; y := 1; top := 1;
  while top > 0 do
  begin
    if (x = n) and (y = m) then begin inc(total); retreat; continue end;
    repeat inc(route[top]) until (route[top] > 4) or can(route[top]);
    if route[top] > 4 then retreat else advance;
  end;
  writeln(total);
end.
