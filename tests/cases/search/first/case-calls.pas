{ A case on the direction holds the calls. }
var n, m: integer;
procedure go(x, y: integer);
var d: integer;
begin
  if (x = n) and (y = m) then begin writeln('yes'); halt end;
  for d := 1 to 4 do
    case d of
      1: if (x + 1 <= n) and (y > 2) then go(x + 1, y - 2);
      2: if (x + 2 <= n) and (y > 1) then go(x + 2, y - 1);
      3: if (x + 2 <= n) and (y + 1 <= m) then go(x + 2, y + 1);
      4: if (x + 1 <= n) and (y + 2 <= m) then go(x + 1, y + 2);
    end;
end;
begin readln(n, m); go(1, 1) end.
