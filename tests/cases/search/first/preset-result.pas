{ The result is true until every choice has failed. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m: integer;
function reach(x, y: integer): boolean;
var i: integer;
begin
  reach := true;
  if x + y = n + m then exit;
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] >= 1) and (y + dy[i] <= m) then
      if reach(x + dx[i], y + dy[i]) then exit;
  reach := false;
end;
begin readln(n, m); writeln(reach(1, 1)) end.
