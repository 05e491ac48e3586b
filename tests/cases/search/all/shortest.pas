{ A best-so-far, with a counter of calls that is no result. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m, best, calls: longint;
procedure go(x, y, k: integer);
var i: integer;
begin
  inc(calls);
  if (x = n) and (y = m) then
  begin
    if k < best then best := k;
    exit;
  end;
  for i := 1 to 4 do
    if x + dx[i] <= n then
      if y + dy[i] >= 1 then
        if y + dy[i] <= m then go(x + dx[i], y + dy[i], k + 1);
end;
begin readln(n, m); best := maxint; go(1, 1, 0); writeln(best, ' ', calls) end.
