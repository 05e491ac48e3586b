const maxn=30;
      u:array[1..4] of integer=(1,2,2,1);
      v:array[1..4] of integer=(2,1,-1,-2);
var n,m,top,i,x,y:integer;
    sx,sy,dir:array[0..maxn] of integer;
begin
  readln(n,m);
  writeln(n,' ',m);
  top:=1;
  sx[1]:=1; sy[1]:=1; dir[1]:=0;
  repeat
    if dir[top]=4 then
      top:=top-1
    else
    begin
      dir[top]:=dir[top]+1;
      x:=sx[top]+u[dir[top]];
      y:=sy[top]+v[dir[top]];
      if (x<=n) and (y>=1) and (y<=m) then
      begin
        top:=top+1;
        sx[top]:=x;
        sy[top]:=y;
        dir[top]:=0;
      end;
    end;
  until (top=0) or ((sx[top]=n) and (sy[top]=m));
  if top=0 then writeln(-1);
  for i:=1 to top do
    writeln(sx[i]:3,sy[i]:3);
end.
