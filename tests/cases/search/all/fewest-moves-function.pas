{ A function that gives 0 at the goal and takes the minimum elsewhere. }
uses math;
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m: integer;
function fewest(x, y: integer): longint;
var i, best: longint;
begin
  if (x > n) or (y < 1) or (y > m) then exit(1000);
  if (x = n) and (y = m) then exit(0);
  best := 1000;
  for i := 1 to 4 do best := min(best, fewest(x + dx[i], y + dy[i]) + 1);
  fewest := best;
end;
begin readln(n, m); writeln(fewest(1, 1)) end.
