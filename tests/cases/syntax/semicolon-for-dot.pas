program demo;
begin
  writeln(1);
end;
