program sum
var i, total: integer;
begin
  total = 0;
  for i := 1 to 10
    if i mod 2 == 0 then totl := total + i;
    else writeln("odd");
  writeln(total)
end
