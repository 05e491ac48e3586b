{ Calls joined by or, tested on entry. }
var n, m: integer;
function reach(x, y: integer): boolean;
begin
  if (x > n) or (y < 1) or (y > m) then exit(false);
  if (x = n) and (y = m) then exit(true);
  reach := reach(x + 1, y - 2) or reach(x + 2, y - 1) or reach(x + 2, y + 1) or reach(x + 1, y + 2);
end;
begin readln(n, m); writeln(reach(1, 1)) end.
