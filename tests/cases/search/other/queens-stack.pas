{ tries 60, moves 16, solutions 2 }
const n = 4;
var x: array[1..n] of integer; k, total: integer;
function place(k: integer): boolean;
var j: integer;
begin
  for j := 1 to k - 1 do
    if (x[j] = x[k]) or (abs(x[j] - x[k]) = k - j) then exit(false);
  place := true;
end;
begin
  k := 1;
  while k > 0 do
  begin
    x[k] := x[k] + 1;
    while (x[k] <= n) and not place(k) do x[k] := x[k] + 1;
    if x[k] <= n then
      if k = n then inc(total) else begin k := k + 1; x[k] := 0 end
    else k := k - 1;
  end;
  writeln(total);
end.
