var
  s: string;

procedure go(k: integer);
var
  c: char;
begin
  if k > 3 then
  begin
    writeln(s);
    exit
  end;
  for c := 'a' to 'c' do
    if pos(c, copy(s, 1, k - 1)) = 0 then
    begin
      s := copy(s, 1, k - 1) + c;
      go(k + 1)
    end
end;

begin
  go(1)
end.
