{ Two nested loops make the offsets, and the path is a string. }
uses sysutils;
var n, m: integer;
procedure go(x, y: integer; path: ansistring);
var a, b: integer;
begin
  if (x = n) and (y = m) then writeln(path)
  else
    for b := -2 to 2 do
      for a := 1 to 2 do
        if (abs(a * b) = 2) and (x + a <= n) and (y + b >= 1) and (y + b <= m) then
          go(x + a, y + b, path + ' ' + inttostr(x + a) + ',' + inttostr(y + b));
end;
begin readln(n, m); go(1, 1, '1,1') end.
