{ tries 15, moves 6, solutions 2 }
const n = 4;
var a: array[1..n] of integer; used: set of 1..n;
function prime(x: integer): boolean;
begin prime := x in [2, 3, 5, 7] end;
procedure fill(k: integer);
var i: integer;
begin
  if k > n then
  begin
    if prime(a[n] + a[1]) then begin for i := 1 to n do write(a[i]:2); writeln end;
    exit;
  end;
  for i := 2 to n do
    if not (i in used) and prime(a[k - 1] + i) then
    begin
      a[k] := i; used := used + [i];
      fill(k + 1);
      used := used - [i];
    end;
end;
begin a[1] := 1; fill(2) end.
