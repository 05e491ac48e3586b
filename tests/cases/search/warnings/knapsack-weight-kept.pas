const w: array[1..3] of integer = (2, 3, 4); v: array[1..3] of integer = (1, 3, 5);
var weight, worth, best: integer;
procedure pack(k: integer);
begin
  if k > 3 then begin if worth > best then best := worth; exit end;
  if weight + w[k] <= 7 then
  begin
    weight := weight + w[k]; // warns missing-undo
    worth := worth + v[k];
    pack(k + 1);
    worth := worth - v[k];
  end;
  pack(k + 1);
end;
begin pack(1); writeln(best) end.
