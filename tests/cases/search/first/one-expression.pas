{ The goal, the tests and the calls in one expression. }
var n, m: integer;
function ok(x, y: integer): boolean;
begin ok := (x <= n) and (y >= 1) and (y <= m) end;
function reach(x, y: integer): boolean;
begin
  reach := (x = n) and (y = m)
    or ok(x + 1, y - 2) and reach(x + 1, y - 2) or ok(x + 2, y - 1) and reach(x + 2, y - 1)
    or ok(x + 2, y + 1) and reach(x + 2, y + 1) or ok(x + 1, y + 2) and reach(x + 1, y + 2);
end;
begin readln(n, m); writeln(reach(1, 1)) end.
