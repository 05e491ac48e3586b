{ The position is in var parameters, stepped before the test and put back from a copy. }
const step: array[1..4, 1..2] of integer = ((1, -2), (2, -1), (2, 1), (1, 2));
var n, m, a, b: integer; done: boolean;
procedure go(var x, y: integer);
var i, ox, oy: integer;
begin
  for i := 1 to 4 do
  begin
    ox := x; oy := y;
    x := x + step[i, 1]; y := y + step[i, 2];
    if (x <= n) and (y > 0) and (y <= m) then
    begin
      if (x = n) and (y = m) then done := true else go(x, y);
      if done then exit;
    end;
    x := ox; y := oy;
  end;
end;
begin readln(n, m); a := 1; b := 1; go(a, b); writeln(a, ' ', b) end.
