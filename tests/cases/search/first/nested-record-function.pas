{ A nested routine, and a function that gives the next square as a record. }
type point = record x, y: integer end;
const jump: array[1..4] of point = ((x: 1; y: -2), (x: 2; y: -1), (x: 2; y: 1), (x: 1; y: 2));
function next(p: point; d: integer): point;
begin next.x := p.x + jump[d].x; next.y := p.y + jump[d].y end;
procedure solve(n, m: integer);
var start: point; found: boolean;
  function free(p: point): boolean;
  begin
    free := true;
    if p.x > n then free := false;
    if (p.y < 1) or (p.y > m) then free := false;
  end;
  procedure go(p: point);
  var d: integer;
  begin
    if (p.x = n) and (p.y = m) then begin found := true; exit end;
    for d := 1 to 4 do
    begin
      if free(next(p, d)) then go(next(p, d));
      if found then break;
    end;
  end;
begin
  start.x := 1; start.y := 1; found := false;
  go(start);
  writeln(found);
end;
var n, m: integer;
begin readln(n, m); solve(n, m) end.
