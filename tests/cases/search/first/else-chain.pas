{ Each call is the condition of the next else, and the path is printed while unwinding. }
var n, m: integer;
function reach(x, y: integer): boolean;
var good: boolean;
begin
  if (x > n) or (y < 1) or (y > m) then good := false
  else if (x = n) and (y = m) then good := true
  else if reach(x + 1, y - 2) then good := true
  else if reach(x + 2, y - 1) then good := true
  else if reach(x + 2, y + 1) then good := true
  else good := reach(x + 1, y + 2);
  if good then write('(', x, ',', y, ')');
  reach := good;
end;
begin readln(n, m); reach(1, 1); writeln end.
