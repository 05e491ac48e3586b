{ tries 16, moves 16, solutions 2 }
var total: longint;
procedure put(row, left, right: longint);
var free, bit: longint;
begin
  if row <> 15 then
  begin
    free := 15 and not (row or left or right);
    while free <> 0 do
    begin
      bit := free and -free; free := free - bit;
      put(row + bit, (left + bit) shl 1, (right + bit) shr 1);
    end;
  end
  else inc(total);
end;
begin put(0, 0, 0); writeln(total) end.
