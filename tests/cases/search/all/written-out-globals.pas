{ Four written-out steps of a global position, each undone before the next. }
var n, m, x, y, total: integer;
function inside: boolean;
begin inside := (x <= n) and (y >= 1) and (y <= m) end;
procedure go;
begin
  if (x = n) and (y = m) then begin inc(total); exit end;
  x := x + 1; y := y - 2; if inside then go; x := x - 1; y := y + 2;
  x := x + 2; y := y - 1; if inside then go; x := x - 2; y := y + 1;
  x := x + 2; y := y + 1; if inside then go; x := x - 2; y := y - 1;
  x := x + 1; y := y + 2; if inside then go; x := x - 1; y := y - 2;
end;
begin readln(n, m); x := 1; y := 1; go; writeln(total) end.
