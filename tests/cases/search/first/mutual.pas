{ Two routines call each other: one tests a square, the other lists the moves. }
var n, m: integer;
procedure expand(x, y: integer); forward;
procedure visit(x, y: integer);
begin
  if (x > n) or (y < 1) or (y > m) then exit;
  if (x = n) and (y = m) then begin writeln('yes'); halt end;
  expand(x, y);
end;
procedure expand(x, y: integer);
begin
  visit(x + 1, y - 2); visit(x + 2, y - 1); visit(x + 2, y + 1); visit(x + 1, y + 2);
end;
begin readln(n, m); visit(1, 1) end.
