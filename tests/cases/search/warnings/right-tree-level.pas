{ A tree has one way to each node, so its marks need no clearing. }
var n, j, total: integer; seen: array[1..20] of boolean; joined: array[1..20, 1..20] of boolean;
procedure visit(u, level: integer);
var v: integer;
begin
  if level = 2 then begin inc(total); exit end;
  seen[u] := true;
  for v := 1 to 15 do
    if joined[u, v] and not seen[v] then visit(v, level + 1);
end;
begin
  for j := 2 to 15 do begin joined[j, j div 2] := true; joined[j div 2, j] := true end;
  visit(1, 0); writeln(total)
end.
