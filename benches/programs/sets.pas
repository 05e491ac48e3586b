{ Counts the permutations of ten, keeping the numbers in use as a set. }
var
  used: set of 1..10;
  total: longint;

procedure place(k: longint);
var i: longint;
begin
  if k > 10 then inc(total)
  else
    for i := 1 to 10 do
      if not (i in used) then
      begin
        used := used + [i];
        place(k + 1);
        used := used - [i];
      end;
end;

begin
  place(1);
  writeln(total);
end.
