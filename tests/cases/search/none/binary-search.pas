function root(low, high, square: integer): integer;
var middle: integer;
begin
  if low = high then exit(low);
  middle := (low + high) div 2;
  if middle * middle >= square then exit(root(low, middle, square));
  root := root(middle + 1, high, square);
end;
begin writeln(root(1, 100, 49)) end.
