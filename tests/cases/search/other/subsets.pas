{ tries 14, moves 8, solutions 2 }
const w: array[1..3] of integer = (1, 2, 3);
var sum, total: integer;
procedure pick(k: integer);
begin
  if k > 3 then begin if sum = 3 then inc(total); exit end;
  sum := sum + w[k]; pick(k + 1); sum := sum - w[k];
  pick(k + 1);
end;
begin pick(1); writeln(total) end.
