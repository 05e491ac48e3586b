var i: integer;
begin
  for i := 1 to ___(1)___ do
  begin
    (2);
    writeln(③);
  end;
end.
