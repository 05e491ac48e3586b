var n: integer; s: string;
procedure grow(k: integer);
var c: char;
begin
  if k > n then begin writeln(s); exit end;
  for c := 'a' to 'e' do
    if pos(c, s) = 0 then
    begin
      s := s + c; // warns missing-undo
      grow(k + 1);
    end;
end;
begin readln(n); grow(1) end.
