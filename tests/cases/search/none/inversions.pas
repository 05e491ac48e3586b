var a: array[1..4] of integer = (3, 1, 4, 2); total: integer;
procedure count(l, r: integer);
var middle, i, j: integer;
begin
  if l = r then exit;
  middle := (l + r) div 2;
  count(l, middle); count(middle + 1, r);
  for i := l to middle do
    for j := middle + 1 to r do
      if a[i] > a[j] then inc(total);
end;
begin count(1, 4); writeln(total) end.
