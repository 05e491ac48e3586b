{ A repeat loop, with the verdict passed up in a var parameter. }
const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var n, m: integer; ok: boolean;
procedure try(x, y: integer; var q: boolean);
var k, u, v: integer; q1: boolean;
begin
  k := 0;
  repeat
    k := k + 1; q1 := false;
    u := x + dx[k]; v := y + dy[k];
    if (u in [1..n]) and (v in [1..m]) then
      if (u <> n) or (v <> m) then try(u, v, q1) else q1 := true;
  until q1 or (k = 4);
  q := q1;
end;
begin readln(n, m); try(1, 1, ok); writeln(ok) end.
