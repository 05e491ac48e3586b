const dx: array[1..4] of integer = (1, 2, 2, 1); dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, x, y, total: integer;
procedure shift(var at: integer; by: integer);
begin at := at + by end;
procedure go;
var i: integer;
begin
  if (x = n) and (y = m) then begin inc(total); exit end;
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then
    begin
      shift(x, dx[i]);
      shift(y, dy[i]); // warns missing-undo
      go;
      shift(x, -dx[i]);
    end;
end;
begin readln(n, m); x := 1; y := 1; go; writeln(total) end.
