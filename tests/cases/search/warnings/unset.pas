const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m: integer;
function ways(x, y: integer): integer;
var i, sum: integer;
begin
  if (x > n) or (y < 1) or (y > m) then exit(0);
  if (x = n) and (y = m) then exit(1);
  for i := 1 to 4 do sum := sum + ways(x + dx[i], y + dy[i]); // warns read-before-set
  ways := sum;
end;
function positive(k: integer): boolean; // warns read-before-set
begin
  if k > 0 then positive := true;
end;
begin readln(n, m); writeln(positive(ways(1, 1)), positive(0)) end.
