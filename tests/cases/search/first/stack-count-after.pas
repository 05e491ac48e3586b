{ The direction starts at 1 and is counted on after a failure. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, top, nx, ny: integer; path: array[0..50, 1..3] of integer; found: boolean;
begin
  readln(n, m); top := 1; path[1, 1] := 1; path[1, 2] := 1; path[1, 3] := 1;
  while (top > 0) and not found do
    if path[top, 3] > 4 then begin dec(top); inc(path[top, 3]) end
    else
    begin
      nx := path[top, 1] + dx[path[top, 3]]; ny := path[top, 2] + dy[path[top, 3]];
      if (nx <= n) and (ny >= 1) and (ny <= m) then
      begin
        inc(top); path[top, 1] := nx; path[top, 2] := ny; path[top, 3] := 1;
        if (nx = n) and (ny = m) then found := true;
      end
      else inc(path[top, 3]);
    end;
  writeln(found);
end.
